<Entities>
  <Entity Name="Orc">
    <Component>Human</Component>
    <Component><Health><HP>9</HP><Loot><Item>axe</Item></Loot></Health></Component>
  </Entity>
  <Entity Name="Ghost" Extends="Orc"><Component><Health HP="0"/></Component></Entity>
  <Entity Name="Sleeper" Extends="Orc" Remove="Human" LOD="crowd">
    <Component Every="4" Detached="true"><Brain Mood="2"/></Component>
  </Entity>
</Entities>
