package life

import "slices"

// Name returns the name that the pattern's file or WithName gave it, if any.
// To learn what a pattern is called from its cells, see the package object.
func (p *Pattern) Name() string { return p.data().Name }

// WithName returns the pattern with another name.
func (p *Pattern) WithName(name string) *Pattern {
	d := p.data()
	d.Name = name
	return wrap(d)
}

// Author returns the author that the pattern's file or WithAuthor gave it, if any.
func (p *Pattern) Author() string { return p.data().Author }

// WithAuthor returns the pattern with another author.
func (p *Pattern) WithAuthor(author string) *Pattern {
	d := p.data()
	d.Author = author
	return wrap(d)
}

// Comments returns a copy of the pattern's comments, without the marks that begin them in a file.
func (p *Pattern) Comments() []string { return slices.Clone(p.data().Comments) }

// WithComments returns the pattern with other comments in place of its own. Each is one line of a file: there, as in
// a name or an author, a line break or another control character becomes a space.
func (p *Pattern) WithComments(comments ...string) *Pattern {
	d := p.data()
	d.Comments = slices.Clone(comments)
	return wrap(d)
}
