package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInspectServesTheVillageUntilItIsStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	ended := make(chan error, 1)
	go func() { ended <- serveVillage(ctx, settings{villagers: 50}, out) }()
	lines := bufio.NewScanner(printed)
	require.True(t, lines.Scan())
	url := strings.TrimPrefix(lines.Text(), "Herald inspector: ")
	require.True(t, lines.Scan())

	response, err := http.Post(url+"api/status", "application/json", strings.NewReader("{}"))
	require.NoError(t, err)
	defer response.Body.Close()
	var status struct{ Entities, FramesRun int }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&status))
	assert.Equal(t, 56, status.Entities)
	assert.Positive(t, status.FramesRun)

	stop()
	assert.NoError(t, <-ended)
}
