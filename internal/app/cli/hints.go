package cli

import "github.com/vida-life/vida/internal/sys/advice"

// say returns an error or a warning of the library, with its advice in the command's words.
func (a *app) say(err error) string {
	words := hints
	if !a.takesEach {
		words[advice.ReadEach] = ""
	}
	return words.Say(err)
}

var hints = advice.Words{
	advice.Format:          "--from %s",
	advice.SetFormat:       "say --from %s",
	advice.ReadEach:        "say --each",
	advice.LookUp:          "give it as the argument",
	advice.Alive:           "--alive",
	advice.SetAlive:        "say --alive '%c'",
	advice.Width:           "--width",
	advice.Threshold:       "--threshold",
	advice.ThresholdOf:     "--threshold %.3f",
	advice.Dither:          "--dither",
	advice.WriteMacrocell:  "write a macrocell file (--to mc, or -o FILE.mc), or ask only for the figures (--json)",
	advice.Rule:            "--rule",
	advice.DropGrid:        "give --rule without it",
	advice.UnmarkedDead:    "--unmarked dead",
	advice.UnmarkedOpen:    "--unmarked open",
	advice.SetUnmarkedOpen: "say --unmarked open",
	advice.SetBy:           "say by which generation the ship makes contact, as in --by 60",
	advice.Scale:           "--scale",
	advice.Viewport:        "--view",
}
