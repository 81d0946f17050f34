// Package ash takes one generation of a pattern apart into objects, and says when those may meet.
// The packages below it run patterns:
//
//	classify  finds the fate of one pattern, by every means
//	soup      finds the fate of a soup, within the limits that a census file stands for
//	board     settles most soups more quickly, for soup and outcome
//	outcome   finds what each of many small scenes leaves, by a board or else by classify
//	contact   finds where the objects of a scene first touch
//	touch     finds where a body can be put, for a running scene to touch it
//	catalyst  finds the bodies that a reaction touches, and leaves as they were
//	measure   goes through the phases of an object, for its heat and the like
//	stride    steps a pattern on tiles, for classify and soup
//	meter     counts work and memory, for all of them
//	apgcode   writes and reads Catagolue's codes
//	names     knows objects and reactions by name
//
// A population or a hash only ever suggests. A period comes from comparing
// cells, and a pattern has settled only once no two of its objects can ever meet.
//
// The words of these packages:
//
//   - A cluster is cells that are each within 2 of another, so that they have neighbours in common.
//     An island is cells that each touch another.
//   - A cycle is a shape that recurs, and a body is a cycle in its place. A ship is a body that moves.
//     A cluster that is no body is loose. A gathering is loose clusters near each other, tried as one body.
//   - An object is a body that cannot be cut into smaller ones: a bi-block is one body, and two objects.
//   - A track is a body for a span of generations. Two tracks of different velocities meet if their boxes come within
//     2 cells. Two of the same velocity adjoin if they are that near. Neither need have any effect.
//   - An engine is the part of a gun or a puffer that recurs, as on LifeWiki. The tiles and HashLife go by their names.
//   - A stride is the generations between two looks at a pattern that is being run.
//   - Work is counted time; see package meter.
package ash
