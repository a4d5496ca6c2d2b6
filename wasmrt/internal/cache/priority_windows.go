package cache

import "golang.org/x/sys/windows"

// giveWay lets students' programs have the cores first.
func giveWay() {
	_ = windows.SetPriorityClass(windows.CurrentProcess(), windows.BELOW_NORMAL_PRIORITY_CLASS) // the work is the same without
}
