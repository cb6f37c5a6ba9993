<Entity><Name>Player</Name><Component>Human</Component><Component>Player</Component></Entity>
