//go:build race

package probe

const hasRaceDetector = true
