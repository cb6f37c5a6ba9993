// Package prefab builds entities from JSON and XML files.
//
// # Files
//
// A file holds one prefab or a list. A prefab names its components and gives
// their fields; it may extend another, and have children:
//
//	[{"Name": "Orc", "Component": ["Human", {"Health": {"HP": 9}}]},
//	 {"Name": "Ghost", "Extends": "Orc", "Component": [{"Health": {"HP": 0}}]}]
//
// A scene is a prefab whose children extend other prefabs. In a field of type
// entity.ID or entity.Entity, a file writes the name of one of them.
// docs/prefabs.md gives both formats in full.
//
// # Loading and spawning
//
// Register the component types, then call [Load]. It checks everything, and
// reports all faults together with their places; [Check] does only that, for a
// test. [Library.Spawn] makes an instance, and a component does the same with
// [Spawn]. [With], [Edit] and the other options override the file.
//
// # Reloading
//
// [Library.Watch] reloads files as they are saved. Later spawns use the new
// data, and instances that are [Live] take the fields that changed. A broken
// edit is reported, and the last good version stays.
//
// # Editors
//
// [Schema] lets a text editor complete and check prefab files. A program
// edits them as a [Definition], with [Read], [Draft], [WriteJSON] and [WriteXML].
package prefab
