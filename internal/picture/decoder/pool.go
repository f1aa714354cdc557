package decoder

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// linger is how long a decoderd waits for more work, before its memory goes back to the machine.
const linger = 2 * time.Second

// ErrHDR is the error for tiles of a picture that must be tone-mapped.
var ErrHDR = errors.New("it is HDR")

// Pool shares the machine's cores and memory among the pictures that are being decoded. It is safe for concurrent use.
type Pool struct {
	size int
	busy *semaphore.Weighted

	mu      sync.Mutex
	idle    []*process
	dismiss *time.Timer
}

// NewPool returns one that decodes so many pictures at once.
func NewPool(size int) *Pool { return &Pool{size: size, busy: semaphore.NewWeighted(int64(size))} }

// Size returns that number.
func (p *Pool) Size() int { return p.size }

// Decode runs beside others if it can. A picture that needs more memory than that leaves has the machine to itself.
func (p *Pool) Decode(ctx context.Context, path string, side int) (Picture, error) {
	job := Job{Kind: KindPicture, Path: absolute(path), Side: side}
	if p.size > 1 {
		if result, err := p.do(ctx, job, 1); !IsTemporary(err) {
			return result.Picture, err
		}
	}
	result, err := p.do(ctx, job, p.size)
	return result.Picture, err
}

// DecodePart gives a part the tones and the ground that Decode gives the whole.
func (p *Pool) DecodePart(ctx context.Context, path string, part Part, side int) (Copy, error) {
	result, err := p.do(ctx, Job{Kind: KindPart, Path: absolute(path), Side: side, Part: part}, p.size)
	return result.Whole, err
}

// WriteTiles writes a zip file of JPEG tiles in the Deep Zoom layout: one folder for each halving of the picture's size.
func (p *Pool) WriteTiles(ctx context.Context, path string, side int, output string) error {
	result, err := p.do(ctx, Job{Kind: KindTiles, Path: absolute(path), Side: side, Output: absolute(output)}, p.size)
	if result.IsHDR {
		return ErrHDR
	}
	return err
}

// DecodeLogo keeps a picture's transparency. It waits for no other picture.
func DecodeLogo(ctx context.Context, path string, side int) (Copy, error) {
	own := NewPool(1)
	defer own.Rest()
	result, err := own.do(ctx, Job{Kind: KindLogo, Path: absolute(path), Side: side}, 1)
	return result.Whole, err
}

func absolute(path string) []byte {
	if full, err := filepath.Abs(path); err == nil {
		return []byte(full)
	}
	return []byte(path)
}

// do takes so many of the pool's places for a job.
func (p *Pool) do(ctx context.Context, job Job, places int) (Result, error) {
	if err := p.busy.Acquire(ctx, int64(places)); err != nil {
		return Result{}, err
	}
	defer p.busy.Release(int64(places))
	worker := p.takeIdle()
	if places == p.size {
		p.Rest()
	}
	job.Spare = availableMemory()
	job.MemoryCap = max(minMemoryCap, job.Spare)
	if places < p.size {
		job.Spare = min(job.Spare, sharedMemory)
	}
	if worker != nil {
		// A file is not blamed for the death of one that has read others.
		if result, err := p.doWith(ctx, worker, job); !errors.As(err, new(death)) {
			return result, err
		}
	}
	worker, err := start()
	if err != nil {
		return Result{}, err
	}
	return p.doWith(ctx, worker, job)
}

func (p *Pool) doWith(ctx context.Context, worker *process, job Job) (Result, error) {
	result, err := worker.do(ctx, job)
	if err != nil {
		return Result{}, err
	}
	p.putIdle(worker)
	if result.Refusal != nil {
		return Result{}, result.Refusal
	}
	return result, nil
}

func (p *Pool) takeIdle() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	worker := p.idle[0]
	p.idle = p.idle[1:]
	return worker
}

func (p *Pool) putIdle(worker *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, worker)
	if p.dismiss != nil {
		p.dismiss.Stop()
	}
	p.dismiss = time.AfterFunc(linger, p.Rest)
}

// Rest ends each decoderd that has no work, without waiting for more to come.
func (p *Pool) Rest() {
	for worker := p.takeIdle(); worker != nil; worker = p.takeIdle() {
		worker.end()
	}
}
