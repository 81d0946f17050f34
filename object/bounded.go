package object

import (
	"context"
	"fmt"
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
)

// describeOnGrid is Describe for a pattern whose frame is a bounded grid.
func describeOnGrid(
	ctx context.Context, d pattern.Data, grid geom.Topology, opts *Options,
) (described Description, err error) {
	onPlane := d
	onPlane.Topology = geom.Topology{}
	if err := ash.Check(onPlane); err != nil {
		return described, err
	}
	switch {
	case d.Population().Sign() == 0: // its frame may be empty too
		return Description{Info: Info{Kind: Dies, Lifespan: number(0)}}, nil
	case !grid.Finite():
		return described, fmt.Errorf("the grid %v has a side with no end; give both an end, or neither", grid)
	}
	err = withStudy(ctx, d, opts, func(s *study) error {
		loop, err := s.classifier.SettleOnGrid(s.cells, grid, s.work)
		if err != nil {
			return err
		}
		s.addShape(&described, grid)
		described.Info = Info{Kind: Settles, Lifespan: number(loop.Lifespan)}
		s.cells = loop.Cells
		switch {
		case len(loop.Cells) == 0:
			described.Kind = Dies
		case loop.Lifespan == 0:
			s.addLoop(&described, loop.Period, grid)
		default:
			var later Description
			s.addLoop(&later, loop.Period, grid)
			described.Becomes = &later.Info
		}
		return nil
	})
	return described, err
}

// addLoop describes the study's cells, which recur in place on a grid.
func (s *study) addLoop(d *Description, period int, grid geom.Topology) {
	d.Info = periodicInfo(period, image.Point{}, number(period))
	f, ok := s.addFigures(d, grid)
	isClearOfEdges := ok && f.Bounds.Inset(-1).In(image.Rect(0, 0, grid.Width, grid.Height))
	if isClearOfEdges && period <= ash.MaxCycleCells/f.MaxPopulation { // so it runs as on the plane
		d.Apgcode = ash.Code(s.meter, s.recogniser.KnownBody(s.cells, period, image.Point{}).Cycle)
		d.Name = names.OfObject(d.Apgcode, s.recogniser.Rule)
	}
}
