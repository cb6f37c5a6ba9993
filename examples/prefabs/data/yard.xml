<?xml version="1.0" encoding="UTF-8"?>
<Entity Name="Yard">
  <Children>
    <Entity Name="west" Extends="Flag"/>
    <Entity Name="east" Extends="Flag">
      <Component><Position X="39"/></Component>
    </Entity>
    <Entity Name="guard" Extends="Orc">
      <Component><Position X="2"/></Component>
      <Component><Patrol goal="east" home="west"/></Component>
    </Entity>
    <!-- The ghost states its own speed, so it ignores a change to the orc's. -->
    <Entity Name="spook" Extends="Ghost">
      <Component><Position X="37"/></Component>
      <Component><Patrol goal="west" home="east" speed="1"/></Component>
    </Entity>
  </Children>
</Entity>
