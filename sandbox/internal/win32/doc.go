// Package win32 wraps the parts of Windows that confine a process: jobs, tokens and AppContainers.
package win32
