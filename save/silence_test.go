package save_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/herald-ec/herald/entity"
	"github.com/herald-ec/herald/save"
)

type Pantry struct {
	Loaves int `herald:",alias=Bread"`
	Jars   map[string]int
	Spots  map[Point]int
}

func TestAValueGivenTwiceIsRefused(t *testing.T) {
	text := saved(t, holding(Pantry{1, map[string]int{"jam": 2}, map[Point]int{{}: 3}}))
	for _, twice := range [][3]string{
		{`"Loaves":1`, `"Loaves":1,"Loaves":5`, "the field Pantry.Loaves is given twice"},
		{`"Loaves":1`, `"Bread":5,"Loaves":1`, "the field Pantry.Loaves is given twice"},
		{`"jam":2`, `"jam":2,"jam":5`, "the map has this key twice"},
		{`,3]`, `,3],[{},5]`, "the map has this key twice"},
		{`"entities":`, `"entities":[],"entities":`, "entities is given twice"},
	} {
		w := worldOf[Pantry]()
		err := read(edited(t, text, twice[0], twice[1]), w)
		assert.ErrorContains(t, err, twice[2])
		assert.ErrorContains(t, err, "line ")
		assert.Zero(t, w.Len())
	}
}

func TestDamageDoesNotPassForAChangeInTheCode(t *testing.T) {
	text := saved(t, holding(Pantry{Loaves: 1}))
	for old, damaged := range map[string]string{"Loaves": "Loavez", "Pantry": "Pantrz", `["0v1"]`: `["9v1"]`} {
		assert.ErrorContains(t, read(strings.ReplaceAll(text, old, damaged), worldOf[Pantry]()), "does not match its checksum either")
	}
	err := read(text, entity.NewWorld())
	require.ErrorContains(t, err, "no component type")
	assert.NotContains(t, err.Error(), "checksum")
}

func TestAReencodedRecordingReplays(t *testing.T) {
	w := holding(Meter{})
	text := strings.ReplaceAll(recording(t, w, func() { run(t, w, 3) }), "\n", "\r\n")
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		again := worldOf[Meter]()
		require.NoError(t, replay(wide, again))
		assert.Equal(t, saved(t, w), saved(t, again))
	}
}

func TestAnEOFFromTheUsersCodeIsNotTheEndOfARecording(t *testing.T) {
	setUp := func(failure error) *entity.World {
		w := entity.NewWorld()
		entity.RegisterMessage[Point](w, "")
		save.Convert(w, func(*Point) int { return 1 }, func(int) (*Point, error) { return &Point{}, failure })
		return w
	}
	w := setUp(nil)
	text := recording(t, w, func() {
		w.Broadcast(Point{})
		run(t, w, 2)
	})
	err := replay(text, setUp(io.EOF))
	require.ErrorContains(t, err, "line 3")
	assert.NotErrorIs(t, err, io.EOF)
}
