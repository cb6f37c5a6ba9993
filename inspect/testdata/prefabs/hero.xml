<Entity>
  <Name>Hero</Name>
  <Component>Place</Component>
  <Component>Health</Component>
  <Component>Sword</Component>
</Entity>
