// Package files writes files so that none is left half done, and no temporary one is left behind.
//
// A run has one Drafts, and closes it however it ends. From it come an Output, which replaces a file once the new one
// is whole; a lock on such a file; a Spool, which holds text of any size in little memory; and a Replay, which lets a
// pipe be read twice. Append is the one way in which a regular file grows in place.
package files
