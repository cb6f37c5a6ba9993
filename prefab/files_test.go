package prefab_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/herald-ec/herald/component"
	"github.com/herald-ec/herald/prefab"
)

func TestOrdinaryFilesReadLikeCleanOnes(t *testing.T) {
	for _, text := range []string{
		"\uFEFF{\r\n\"Name\":\"Orc\",\r\n\"Component\":[{\"Health\":{\"HP\":9,\"Loot\":[\"axe\"]}}]}\r\n",
		"\n\n// an orc\n[{\"Name\":\"Orc\", /* tough */ \"Component\":[{\"Health\":{\"HP\":9,\"Loot\":[\"axe\",],},},],},]// end",
		`{"NAME":" Orc ","components":[{" health ":{"hp":9.0,"LOOT ":["axe"]}}],"Extends":null,"Children":null}`,
		`{"$schema":"./prefab.schema.json","Prefabs":[{"Name":"Orc","Component":{"Health":{"HP":9,"Loot":["axe"]}}}]}`,
		"\n <?xml version=\"1.1\" encoding=\"utf-16\"?>\r\n<!-- an orc --><!DOCTYPE entity>\r\n<entity name='Orc'><component><health hp=' 9 ' loot='axe'/></component></entity>",
		`<Entity><Name>
			Orc
		</Name><Extends/><Components><Component><Health><HP> +9 </HP><Loot><Item>axe</Item></Loot></Health></Component></Components></Entity>`,
		`<ArrayOfEntity xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns="urn:game"><Entity><Name>Orc</Name><Extends xsi:nil="true"/>
		<Components><Health><HP>9</HP><Loot><string>axe</string></Loot></Health></Components></Entity></ArrayOfEntity>`,
		`<Prefabs version="1"><Prefab Name="Orc"><Component><Health json='{"HP":9,"Loot":["axe"]}'/></Component></Prefab></Prefabs>`,
	} {
		lib, err := prefab.Load(newWorld(t), files("orc.JSON", text))
		if assert.NoError(t, err, text) {
			assert.Equal(t, &Health{9, []string{"axe"}}, component.Get[Health](spawn(t, lib, "Orc")), text)
		}
	}
}

func TestCharsets(t *testing.T) {
	for _, c := range []struct {
		declared, name string
		encoding       encoding.Encoding
	}{
		{"Shift_JIS", "表の勇者", japanese.ShiftJIS},
		{"GBK", "兽人", simplifiedchinese.GBK},
		{"ISO-8859-1", "Géant", charmap.ISO8859_1},
		{"UTF-16", "Géant 🗡", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
	} {
		text := `<?xml version="1.0" encoding="` + c.declared + "\"?>\r\n" + `<Entity Name="` + c.name + `" LOD="crowd"/>`
		data, err := c.encoding.NewEncoder().String(text)
		require.NoError(t, err)
		lib, err := prefab.Load(newWorld(t), files("a.xml", data))
		require.NoError(t, err)
		assert.Equal(t, []string{c.name}, lib.Names())

		data, err = c.encoding.NewEncoder().String(strings.Replace(text, "crowd", "mob", 1))
		require.NoError(t, err)
		var failed *prefab.Error
		require.ErrorAs(t, prefab.Check(newWorld(t), files("a.xml", data)), &failed)
		assert.Equal(t, [2]int{2, 17 + len([]rune(c.name))}, [2]int{failed.Faults[0].Line, failed.Faults[0].Column})
	}
}

func TestPatterns(t *testing.T) {
	fsys := files(
		"data/a.json", `{"Name":"A"}`, "data/B.JSON", `{"Name":"B"}`, "data/c.Xml", `<Entity Name="C"/>`,
		"data/deep/d.jsonc", `{"Name":"D"}`, "data/e.prefab", `{"Name":"E"}`, "other/[f].json", `{"Name":"F"}`,
		"data/README.md", "x", "data/a.json~", "x", "data/._a.json", "x", "data/.#a.json", "x", "data/.git/x.json", "x",
		"data/prefab.schema.json", "x")
	for patterns, want := range map[string]string{
		"": "BACDF", "data": "BACD", "./data/": "BACD", "data/*": "BACD", "data/*.json": "BA", "data/*.XML data/*.prefab": "CE",
		"data/a.json data": "ABCD", "data/e.prefab": "E", "other/[f].json": "F", "*/deep": "D",
	} {
		lib, err := prefab.Load(newWorld(t), fsys, strings.Fields(patterns)...)
		if assert.NoError(t, err, patterns) {
			assert.Equal(t, want, strings.Join(lib.Names(), ""), patterns)
		}
	}
	for pattern, want := range map[string]string{
		"dta": "dta: no .json or .xml file matches", "*.json": "no .json", "../data": "os.DirFS", "/data": "os.DirFS",
		"data/**/*.json": "name the folder", "data/[": "syntax error in pattern",
	} {
		assert.ErrorContains(t, prefab.Check(newWorld(t), fsys, pattern), want)
	}
}
