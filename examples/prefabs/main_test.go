package main

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/prefab"
)

var update = flag.Bool("update", false, "write data/prefab.schema.json anew")

func TestData(t *testing.T) {
	y, err := openYard(os.DirFS("data"))
	require.NoError(t, err)
	defer y.Close()
	if *update {
		require.NoError(t, os.WriteFile("data/prefab.schema.json", prefab.Schema(y.World), 0o644))
	}
	saved, err := os.ReadFile("data/prefab.schema.json")
	require.NoError(t, err)
	assert.Equal(t, string(prefab.Schema(y.World)), strings.ReplaceAll(string(saved), "\r\n", "\n"), "run go test -update")
}

func Example() {
	main()
	// Output:
	// |...o...............................g..|
	// |.....o............................g...|
	// |.......o.........................g....|
	// creatures.json: "o"}}, {"Patrol": {"speed": 2} becomes "O"}}, {"Patrol": {"speed": 4}
	// reloaded
	// |...........O....................g.....|
	// |...............O...............g......|
	// |...................O..........g.......|
	// yard.xml: goal="east" becomes goal="eats"
	// refused: yard.xml:10:26: prefab "Yard/guard": Patrol: unknown entity "eats"; did you mean "east"?
	// |.......................O.....g........|
	// |...........................Og.........|
	// |...........................g...O......|
}
