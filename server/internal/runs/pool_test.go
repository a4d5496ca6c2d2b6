package runs

import "testing"

func TestLargeJobsLeaveRoomForOrdinaryOnes(t *testing.T) {
	pool := NewPool(nil, 2, nil)
	for i, job := range []struct {
		size     int64
		admitted bool
	}{{maxHeldInput, true}, {smallJob + 1, false}, {smallJob, true}, {1, false}} {
		if _, err := pool.Admit(job.size); (err == nil) != job.admitted {
			t.Errorf("job %d of %d bytes: %v, want admitted = %t", i+1, job.size, err, job.admitted)
		}
	}
}
