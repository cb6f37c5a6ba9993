// Package herald is the root of Herald, a message-passing entity-component
// framework. It exports nothing; a program starts with these packages:
//
//   - [github.com/herald-ec/herald/entity]: the world, entities, routing and the frame
//   - [github.com/herald-ec/herald/component]: components, their stores and views
//   - [github.com/herald-ec/herald/message]: message types and the lifecycle messages
//   - [github.com/herald-ec/herald/lod]: levels of detail
//
// Those four use the standard library only. The rest are optional:
//
//   - [github.com/herald-ec/herald/prefab]: entities from JSON and XML files
//   - [github.com/herald-ec/herald/script]: components written in Starlark
//   - [github.com/herald-ec/herald/save]: saving and restoring a world
//   - [github.com/herald-ec/herald/inspect]: a live inspector and editor in the browser
//   - [github.com/herald-ec/herald/eventbus]: a bridge to asaskevich/EventBus
//
// The manual is in the docs folder, and whole programs are in examples.
package herald
