// Package cli is the vida command. It turns flags into calls of the public packages, and their results into text.
//
// Each command is in the file of its name, such as census.go, with its help, its own flags and its action.
// The other files are what commands share:
//
//	cli.go        Main, the table of commands, and app: the streams and the shared flags of one run
//	command.go    the steps around every command's action
//	budget.go     --threads, --timeout, --max-memory and signals, and the library's options that carry them
//	flags.go      kinds of flag: a choice of words, a size, a big number; flags that exclude each other
//	input.go      --from, --rule and the like; reading an argument that is a file, a name or a pattern
//	output.go     -o, --to and --json; printing an answer, and writing a pattern
//	overwrite.go  refusing an output that would replace an input
//	picture.go    --picture
//	tally.go      saving and printing the census of soups
//	sheet.go      drawing it
//	problem.go    the flags that state a parent problem, and --proof
//	findproblem.go  the flags that state a problem of find
//	searches.go   the filter, the size, the progress and the sheet of sweep and catalysts
//	renderflags.go  the flags that say what render shows, and how
//	every.go      run --every
//	stream.go     standard output for results that come one by one
//	task.go       a command that takes --each
//	each.go       cutting an input into cases, and answering them on all threads
//	eachprint.go  printing those answers in order
//	eachtable.go  answering a board table into a file, so that a later run can go on
//	exit.go       exit codes, errors and warnings
//	hints.go      the flags that the library's advice stands for
//	progress.go   the line of progress on a terminal
//	table.go      text in columns
//	version.go    --version
//
// These serve eachtable.go:
//
//	eachrow.go     a row, and whether a board answers it
//	eachresume.go  what to keep of an earlier run
//	eachsave.go    writing the file of -o
//	eachscore.go   the score of --near
//
// These let package cluster have a command's work done on other machines:
//
//	remote.go         where a command calls a Remote in the place of the library
//	remotepattern.go  the patterns that it has read, as they are stored
//	eachremote.go     the cases of --each as entries, and their answers
//	answerer.go       making those answers, with no access to files
//
// # To add a flag
//
//  1. Declare it in the command's file, with cmd.Flags() or addChoice. A word of its usage in back quotes names its
//     value in the help. The flag --core in eden.go is a small model.
//  2. Check its value in the task's prepare, which runs once, before any input is read. Any plain error is exit code 2.
//  3. Use it in the task's solve. Logic that a Go program could want goes in the public package: as an option if it
//     changes the work, or as a method of the result if it only filters that.
//  4. If it adds a key to --json, add that to the shape in internal/app/answer.
//  5. Test it in a script in cmd/vida/testdata, where "exits 0 census glider" runs the command; census is in
//     objects.txtar. Run that script alone with: go test ./cmd/vida -run Scripts/objects
//  6. Describe it in docs/commands.md, or in the page to which that points for the command. A test looks for it there.
//
// Help, completion and the man page follow from the declaration. A flag that has been released is kept for good.
//
// # To add a command
//
// Copy census.go if it answers one input, and so takes --each, or else text.go. Give it Short, Long and Example, which
// become its man page, and a line in the table in cli.go. Then test and describe it as for a flag, and add a job that
// outlasts any time limit to cmd/vida/jobs_linux_test.go.
package cli
