// Package queue runs jobs in parts, on NATS JetStream. It knows nothing of Life: a [Kind] does and merges the parts.
//
// JetStream hands each part to some worker, and again if that one falls silent. So a part may be done twice, and an
// outcome may arrive twice. It still counts once, because of the job's ledger:
//
//   - The ledger has the parts that are open, and what the others have come to.
//   - An outcome counts only if its part is open, and closes that part.
//   - The ledger is in the job's record, which changes only by compare-and-set. So the two change together.
//   - An outcome is acknowledged only once the record has it, and a part only once its outcome is stored.
//
// Any worker may merge. Each job has one lock in a work queue, and whoever holds that is its merger. If two believe
// that they do, the compare-and-set stops one. Nothing rests on JetStream's window for duplicates, or on any clock but
// that of the merger.
//
//	cluster.go     the connection, the streams and buckets, and trying again
//	record.go      a job as it is stored
//	payload.go     data of any size, in messages of a bounded one
//	job.go         submitting, reading, ending and removing a job
//	kind.go        what a kind of job must do
//	worker.go      following the jobs, and sharing the threads among them
//	assignment.go  taking one job on, or refusing it
//	task.go        doing one part
//	merger.go      taking outcomes into the ledger, and sending parts
//	ledger.go      what an outcome does to the ledger
//	survey.go      which workers there are
//
// docs/cluster-methods.md has the stored format, and JetStream's limits.
package queue
