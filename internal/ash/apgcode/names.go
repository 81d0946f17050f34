package apgcode

import (
	"strings"
	"sync"
)

// Name returns the common name of an object of Conway's Life, or nothing.
func Name(code string) string { return namesByCode()[code] }

// namesByCode is made once, since a census asks for the name of each of its objects.
var namesByCode = sync.OnceValue(func() map[string]string {
	byCode := make(map[string]string, strings.Count(names, "\n"))
	for line := range strings.SplitSeq(strings.TrimSpace(names), "\n") {
		code, name, _ := strings.Cut(line, " ")
		byCode[code] = name
	}
	return byCode
})

// OfName returns the code of an object of Conway's Life. Case, hyphens and spaces do not count.
func OfName(name string) (code string, ok bool) {
	name = Plain(name)
	switch name {
	case "eater":
		name = "eater1"
	case "lwss":
		name = "lightweightspaceship"
	case "mwss":
		name = "middleweightspaceship"
	case "hwss":
		name = "heavyweightspaceship"
	}
	for line := range strings.SplitSeq(strings.TrimSpace(names), "\n") {
		if code, known, _ := strings.Cut(line, " "); Plain(known) == name {
			return code, true
		}
	}
	return "", false
}

// Plain returns a name in lower case, without hyphens and spaces.
func Plain(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", ""), " ", "")
}

// names has the objects that are commonest in ash, as the Life community calls them.
const names = `
xs11_178jd 11-loop
xs6_39c Aircraft carrier
xs6_25a4 Barge
xs14_69la4ozx11 Barge siamese loaves
xp2_318c Beacon
xs15_3lkm96z01 Bee hat
xs6_696 Beehive
xs14_6960uic Beehive and cap
xs16_j1u0696z11 Beehive and dock
xs12_6960ui Beehive and table
xs12_o4q552z01 Beehive at beehive
xs13_g88m96z121 Beehive at loaf
xs12_2egm96 Beehive bend tail
xs12_0ggm96z32 Beehive with nine
xs10_178kk8 Beehive with tail
xs15_4a9raic Bent paperclip
xs14_g88m952z121 Bi-loaf 1
xs16_g88m996z1221 Bi-pond
xs14_g88b96z123 Big S
xp2_31ago Bipole
xp2_7 Blinker
xs4_33 Block
xs12_330f96 Block and cap
xs14_j1u066z11 Block and dock
xs12_178br Block and two tails
xs10_32qr Block on table
xp8_g3jgz1ut Blocker
xs5_253 Boat
xs12_0g8o652z121 Boat on long boat
xs10_3215ac Boat with long tail
xs11_g8o652z11 Boat-ship-tie
xs10_g8o652z01 Boat-tie
xs14_39e0e93 Bookends
xs8_312ko Canoe
xs10_0drz32 Carrier siamese snake
xs12_3hu066 Cis-block and long hook
xs13_2530f96 Cis-boat and cap
xs15_j1u06a4z11 Cis-boat and dock
xs11_2530f9 Cis-boat and table
xs11_g0s256z11 Cis-boat with nine
xs9_178kc Cis-boat with tail
xs14_39e0e96 Cis-hook and R-bee
xs11_178kic Cis-loaf with tail
xs16_3hu0uh3 Cis-mirrored long hook
xs14_6970796 Cis-mirrored R-bee
xs16_259e0e952 Cis-mirrored R-loaf
xs18_69is0si96 Cis-mirrored R-mango
xs15_259e0e96 Cis-R-bee and R-loaf
xs14_6is079c Cis-rotated hook
xs10_358gkc Cis-shillelagh
xs10_1784ko Claw with tail
xp2_2a54 Clock
xs18_rhe0ehr Dead spark coil
xs19_69icw8ozxdd11 Dock with mango and cis-block
xs7_178c Eater 1
xs12_256o8a6 Eater on boat
xs12_178c453 Eater siamese eater
xs11_g0s453z11 Elevener
xp8_gk2gb3z11 Figure 8
xs14_69bo8a6 Fourteener
xq4_153 Glider
xp2_g8gid1e8z1226 Great on-off
xs9_4aar Hat
xq4_27deee6 Heavyweight spaceship
xs8_32qk Hook with tail
xs11_2ege13 Hungry hat
xs9_31ego Integral sign
xs10_g0s252z11 Integral with tub
xp3_695qc8zx33 Jam
xq4_6frc Lightweight spaceship
xs7_2596 Loaf
xs18_2egm9a4zx346 Loaf eater tail
xs11_69lic Loaf siamese loaf
xs8_25ak8 Long barge
xs7_25ac Long boat
xs9_g0g853z11 Long canoe
xs10_3542ac Long integral
xs10_g8ka52z01 Long long barge
xs9_25ako Long long boat
xs10_35ako Long long ship
xs8_31248c Long long snake
xs9_312453 Long shillelagh
xs8_35ac Long ship
xs7_3lo Long snake
xs10_69ar Loop
xs8_69ic Mango
xp4_ssj3744zw3 Mazing
xq4_27dee6 Middleweight spaceship
xs20_3lkkl3z32w23 Mirrored dock
xp4_37bkic Mold
xs15_354cgc453 Moose antlers
xs13_4a960ui Ortho-loaf and table
xs14_69bqic Paperclip
xp15_4r4z4r4 Pentadecathlon
xs8_6996 Pond
xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 Pulsar
xp2_0g0k053z32 Quadpole
xp2_31a08zy0123cko Quadpole on ship
xs13_69e0mq R-bee and snake
xs18_c4o0ehrz321 Rotated house
xs16_69egmiczx1 Scorpion
xs8_3pm Shillelagh
xs6_356 Ship
xs13_0g8o653z121 Ship on long boat
xs12_g8o653z11 Ship-tie
xs6_bd Snake
xs13_321fgkc Snake with coil
xs12_2egm93 Snorkel loop
xp2_rhewehr Spark coil
xs16_69bob96 Symmetric scorpion
xs12_raar Table on table
xp2_7e Toad
xs10_ggka52z1 Trans-barge with tail
xs12_330fho Trans-block and long hook
xs15_3lk453z121 Trans-boat and dock
xs11_2560ui Trans-boat and table
xs11_g0s253z11 Trans-boat with nine
xs9_178ko Trans-boat with tail
xs14_39e0eic Trans-hook and R-bee
xs11_ggm952z1 Trans-loaf with tail
xs11_ggka53z1 Trans-long boat with tail
xs14_69e0eic Trans-mirrored R-bee
xs15_259e0eic Trans-R-bee and R-loaf
xs16_0ca952z2553 Trans-R-bee and R-mango
xs14_g8o0e96z121 Trans-rotated R-bee
xp2_g0k053z11 Tripole
xs4_252 Tub
xs9_25a84c Tub with long tail
xs8_178k8 Tub with tail
xs17_2ege1ege2 Twin hat
`
