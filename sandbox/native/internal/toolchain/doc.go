// Package toolchain lets AppContainers read the folders that a run needs, and keeps them from the hidden ones.
package toolchain
