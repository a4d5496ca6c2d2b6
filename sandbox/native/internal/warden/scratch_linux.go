package warden

import (
	"golang.org/x/sys/unix"
)

// A scratch is a tmpfs that a program may write to. It is never cleaned: one that a program has
// changed in any way is dropped whole, whatever is in it, and one that is untouched serves the next run.
type scratch struct {
	key     key
	path    string
	options string // of the mount; empty when there is none
	sealed  map[string]unix.Stat_t
	base    int64 // bytes in use before the program started
}

// mount provides a tmpfs with these options, and reports whether it is new and so needs sealing.
func (s *scratch) mount(options string) (bool, error) {
	if s.options == options {
		return false, nil
	}
	if err := s.drop(); err != nil {
		return false, err
	}
	s.options = options
	return true, s.key.mount("tmpfs", s.path, unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOATIME, options)
}

// seal notes the state of the folder and of the links in it.
func (s *scratch) seal(links ...string) error {
	s.sealed = make(map[string]unix.Stat_t)
	for _, path := range append(links, s.path) {
		var stat unix.Stat_t
		if err := unix.Lstat(path, &stat); err != nil {
			return err
		}
		s.sealed[path] = stat
	}
	s.base = 0
	s.base, _ = s.added()
	return nil
}

// untouched reports whether all is as it was sealed. A tmpfs folder's size counts its entries,
// so this holds however coarse the clock is. The filter refuses the attributes that stat does not show.
func (s *scratch) untouched() bool {
	for path, sealed := range s.sealed {
		var stat unix.Stat_t
		if unix.Lstat(path, &stat) != nil || stat != sealed {
			return false
		}
	}
	return true
}

// added returns how many bytes the program has added, and whether it has used up the inodes.
func (s *scratch) added() (int64, bool) {
	var stat unix.Statfs_t
	if unix.Statfs(s.path, &stat) != nil {
		return 0, false
	}
	return int64(stat.Blocks-stat.Bfree)*stat.Bsize - s.base, stat.Ffree == 0
}

func (s *scratch) drop() error {
	if s.options == "" {
		return nil
	}
	s.options, s.sealed = "", nil
	return s.key.unmount(s.path)
}
