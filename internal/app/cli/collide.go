package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func (a *app) collide() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "collide [PATTERN]",
		Short: "Say when and where a scene's objects first touch, and what is left",
		Long: `Say when and where a scene's objects first touch, and what is left.

Contact is the first generation and cell at which the scene differs from its objects
evolving apart. If the outcome does not settle, the contact is still printed, with exit code 3.`,
		Example: "  echo 'bo$2bo$3o4$6b2o$6b2o!' | vida collide",
	}
	a.addPicture(cmd, "the flight")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)

	solve := onPattern(findContact)
	return a.command(cmd, func(ctx context.Context, args []string) error { return solve(ctx, a, firstInput(args)) })
}

func findContact(ctx context.Context, a *app, scene *life.Pattern) error {
	contact, err := collide.FirstContact(ctx, scene, a.collideOptions())
	if err != nil {
		return err
	}
	if err := a.drawFlight(ctx, scene, contact); err != nil {
		return err
	}
	var t table
	if contact == nil {
		t.add("contact", "never")
	} else {
		t.add("contact", fmt.Sprintf("generation %v, cell (%v,%v)", contact.Generation, contact.X, contact.Y))
	}
	left, err := object.Census(ctx, scene, a.objectOptions())
	if err != nil { // the contact is printed all the same
		return cmp.Or(a.answer(t.String(), answer.NewReaction(contact, nil)), err)
	}
	t.addAsh(&left)
	return a.answer(t.String(), answer.NewReaction(contact, &left))
}
