package herald_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^(?:<!-- from: (\\S+) -->\n)?```(\\w*)\n(.*?)^```$")
	localLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug = regexp.MustCompile(`[^\w -]`)
)

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func manual(t *testing.T) []string {
	t.Helper()
	top, _ := filepath.Glob("*.md")
	pages, _ := filepath.Glob("docs/*.md")
	examples, _ := filepath.Glob("examples/*/*.md")
	require.NotEmpty(t, pages)
	return slices.Concat(top, pages, examples)
}

func wordsByLine(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// A block of Go must name its file, and be found there. A line "// ..." skips ahead.
func TestCodeInTheManualComesFromRealFiles(t *testing.T) {
	for _, page := range manual(t) {
		for _, block := range codeBlock.FindAllStringSubmatch(readText(t, page), -1) {
			source, language, code := block[1], block[2], block[3]
			if source == "" {
				assert.NotEqual(t, "go", language, "%s: this block names no file:\n%s", page, code)
				continue
			}
			rest := strings.Join(wordsByLine(readText(t, source)), "\n") + "\n"
			for part := range strings.SplitSeq(strings.Join(wordsByLine(code), "\n")+"\n", "// ...\n") {
				var found bool
				_, rest, found = strings.Cut(rest, part)
				assert.True(t, found, "%s: this is not in %s:\n%s", page, source, part)
			}
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for _, page := range manual(t) {
		prose := codeBlock.ReplaceAllString(readText(t, page), "")
		prose = regexp.MustCompile("`[^`\n]*`").ReplaceAllString(prose, "")
		for _, link := range localLink.FindAllStringSubmatch(prose, -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); !assert.NoError(t, err, page) || link[2] == "" {
				continue
			}
			assert.True(t, slices.ContainsFunc(heading.FindAllStringSubmatch(readText(t, target), -1), func(h []string) bool {
				return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == link[2]
			}), "%s: %s has no heading #%s", page, target, link[2])
		}
	}
}
