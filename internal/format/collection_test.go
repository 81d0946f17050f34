package format

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// Of the patterns that come with Golly, only those of rules that Vida cannot run are refused.
func TestGollysCollection(t *testing.T) {
	const folder = "/usr/share/golly/Patterns" // as Debian installs them
	_, err := os.Stat(folder)
	if testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("it takes seconds, and needs Golly's patterns")
	}
	twoStates := regexp.MustCompile(`^(Life|HashLife|Non-Totalistic)/|Gnarl|Banks-(I|III)-demo`)
	otherRule := regexp.MustCompile(`Generations rule|Larger than Life rule|rule tables`)
	files, read := os.DirFS(folder), 0
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".zip" || path.Ext(name) == ".lua" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		_, err = Read(strings.NewReader(string(text)), Options{})
		if err == nil {
			read++
		} else if twoStates.MatchString(name) || !otherRule.MatchString(err.Error()) {
			t.Errorf("%s: %v", name, err)
		}
		return nil
	})
	if err != nil || read == 0 {
		t.Errorf("read %d files: %v", read, err)
	}
}
