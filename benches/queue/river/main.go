// River's side of the queue benchmark; ../run describes the commands.
package main

import (
	"context"
	"encoding/json"
	"log"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

const (
	enqueueBatch = 10_000
	manySlots    = 2000 // as in River's own benchmark
	latencyPause = 20 * time.Millisecond
)

type noop struct {
	RunID string `json:"run_id"`
	Save  bool   `json:"save"`
}

func (noop) Kind() string { return "noop" }

type start struct {
	id int64
	at time.Time
}

var (
	ctx     = context.Background()
	payload = noop{RunID: "7c9e6679-7425-40de-944b-e07fc1f90ae7"}
	driver  = riverpgxv5.New(must(pgxpool.New(ctx, os.Getenv("DATABASE_URL")+"?pool_max_conns=10")))
)

func main() {
	var report struct {
		IDs   []int64   `json:"ids"`
		Times []float64 `json:"times"`
	}
	switch os.Args[1] {
	case "setup":
		must(must(rivermigrate.New(driver, nil)).Migrate(ctx, rivermigrate.DirectionUp, nil))
	case "enqueue":
		client := must(river.NewClient(driver, &river.Config{}))
		for batch := range slices.Chunk(slices.Repeat([]river.InsertManyParams{{Args: payload}}, jobs()), enqueueBatch) {
			must(client.InsertManyFast(ctx, batch))
		}
	case "work":
		began := time.Now()
		client, starts := work(map[string]int{"many": manySlots, "one": 1}[os.Args[3]])
		for range jobs() {
			started := <-starts
			report.IDs = append(report.IDs, started.id)
			report.Times = append(report.Times, started.at.Sub(began).Seconds()*1000)
		}
		check(client.Stop(ctx))
	case "latency":
		client, starts := work(manySlots)
		for range jobs() {
			time.Sleep(latencyPause)
			sent := time.Now()
			must(client.Insert(ctx, payload, nil))
			report.Times = append(report.Times, (<-starts).at.Sub(sent).Seconds()*1000)
		}
		check(client.Stop(ctx))
	}
	check(json.NewEncoder(os.Stdout).Encode(report))
}

func work(slots int) (*river.Client[pgx.Tx], chan start) {
	starts := make(chan start, jobs()+manySlots)
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, job *river.Job[noop]) error {
		starts <- start{job.ID, time.Now()}
		return nil
	}))
	client := must(river.NewClient(driver, &river.Config{
		FetchCooldown: river.FetchCooldownMin,
		Logger:        slog.New(slog.DiscardHandler),
		Queues:        map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: slots}},
		Workers:       workers,
	}))
	check(client.Start(ctx))
	return client, starts
}

func jobs() int { return must(strconv.Atoi(os.Args[2])) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
