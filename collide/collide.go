// Package collide says whether, when and where patterns touch, and what comes of it. It also searches: [PlanSweep] for
// the collisions of ships with a target, and [PlanCatalysts] for what a reaction touches and leaves as it was.
//
// Patterns run on the plane, under any isotropic rule without B0.
package collide

// The files are:
//
//	collide.go    the first contact in a scene
//	arrowslit.go  a glider and a wall
//	search.go     the filter, the size and the progress of both searches
//	parts.go      making bodies of the patterns that they are given
//	census.go     saying what their scenes leave
//	catalysts.go  the search for catalysts, around package internal/ash/catalyst
//	groups.go     the order of its results
//	sweep.go      a sweep as one call, and its results
//
// A sweep goes through these, in order:
//
//	sweepplan.go  chooses the openings, each of which is two bodies on their way to each other
//	lanes.go      lists those of a ship and a target that recurs
//	adder.go      adds one more body to each, for two ships or for a target that does not recur
//	shots.go      makes a shot of each collision: its scene and its courses
//	sweeprun.go   has threads run the shots until they settle
//	memo.go       remembers what came of a state that several of them reach

import (
	"context"
	"math/big"
	"time"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/contact"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// A Contact is where a scene first differs from its objects evolving apart.
type Contact struct {
	// Generation counts from the scene as it was given.
	Generation *big.Int
	// X and Y are the first cell that differs, in reading order.
	X, Y *big.Int
}

// Options holds the budgets. The zero value is the default.
type Options struct {
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
	// MaxWork is as in [object.Options], for finding the periods of the ship and the target of a sweep, and for
	// nothing else. Each result of a search gets some seconds, so one that never settles does not hold up the others.
	MaxWork time.Duration
}

func (o *Options) orDefault() (opts Options) {
	if o != nil {
		opts = *o
	}
	return opts
}

// metered is meter.Run within the limit on memory.
func (o Options) metered(ctx context.Context, work func(*meter.Meter) error) error {
	return meter.Run(ctx, budget.Memory(o.MaxMemory), work)
}

// How many cells are stepped in search of a contact: some seconds of work, and more for a large scene.
const (
	contactSteps        = 50_000_000
	contactStepsPerCell = 200
)

func open(p *life.Pattern) pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }

func hide(d pattern.Data) *life.Pattern { return (*life.Pattern)(pattern.Hide(d)) }

// FirstContact splits a scene into its objects, and returns where it first differs from those evolving
// apart. It returns nil if it never does. Opts may be nil. For the outcome, see [object.Census].
//
// Still lifes, oscillators and spaceships are objects, even where they are about to touch. So is each
// other group of cells that are within 2 of one another. If one of those neither settles nor
// touches anything within some seconds of work, the error wraps [object.ErrUnsettled].
func FirstContact(ctx context.Context, scene *life.Pattern, opts *Options) (*Contact, error) {
	d := open(scene)
	if err := ash.Check(d); err != nil {
		return nil, err
	}
	budgets := opts.orDefault()
	var first *contact.Contact
	err := budgets.metered(ctx, func(m *meter.Meter) (err error) {
		rec := ash.NewRecogniser(m, d.Rule)
		cells := ash.FromPattern(m, d)
		bodies, loose := contact.Split(rec, cells)
		first, err = contact.First(rec, bodies, loose, contactSteps+contactStepsPerCell*len(cells))
		if (first != nil || err != nil) && classify.New(rec, budgets.Threads).Recurs(cells) {
			first = nil // what touched was the parts of one oscillator or spaceship
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return placed(first, d), nil
}

// placed gives a contact in the coordinates of its scene.
func placed(c *contact.Contact, scene pattern.Data) *Contact {
	if c == nil {
		return nil
	}
	return &Contact{big.NewInt(int64(c.Generation)), pattern.Plus(scene.X, c.Cell.X), pattern.Plus(scene.Y, c.Cell.Y)}
}
