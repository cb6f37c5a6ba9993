package prefab_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/herald-ec/herald/prefab"
)

// checkFile holds for any bytes: a fault has a place, and what loads can be
// spawned, reloaded, and written in both formats to load again.
func checkFile(t *testing.T, text string) {
	w := newWorld(t)
	lib, err := prefab.Load(w, files("a.json", text))
	if err != nil {
		var failed *prefab.Error
		require.ErrorAs(t, err, &failed)
		require.Positive(t, failed.Faults[0].Line, err.Error())
		return
	}
	defs, err := prefab.Read(w, "a.json", []byte(text))
	require.NoError(t, err)
	for _, def := range defs {
		if !def.Abstract {
			spawn(t, lib, def.Name, prefab.Live())
		}
	}
	require.NoError(t, w.Update(1))
	require.NoError(t, lib.Reload())
	_, err = prefab.Draft(w, defs...)
	require.NoError(t, err)
	requireStableText(t, w, defs)
}

func FuzzJSON(f *testing.F) {
	for _, seed := range []string{chestJSON, campJSON, orcJSON, "\xFF\xFE[\x00]\x00",
		`{"$schema":"", /* */ "Prefabs":[{"Name":"A","Live":true,"LOD":"crowd","Component":{"Brain":{},"Every":2,"Detached":true}},
		{"Name":"B","Extends":"A","Remove":["Brain"],"Component":{"Memory":{"Size":1e2}}},]}`} {
		f.Add(seed)
	}
	f.Fuzz(checkFile)
}

func FuzzXML(f *testing.F) {
	for _, seed := range []string{chestXML, campXML,
		`<?xml version="1.0" encoding="GBK"?><!-- --><Entity xmlns:x="u" Name='A' LOD = "crowd"><Extends x:nil="true"/><Component Every="2">Brain</Component></Entity>`} {
		f.Add(seed)
	}
	f.Fuzz(checkFile)
}
