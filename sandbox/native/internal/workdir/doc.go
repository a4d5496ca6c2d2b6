// Package workdir fills, measures, collects from and removes the folder of one run on Windows.
// Once a program has touched the folder, all in it is reached by handle, and no link or junction is followed.
package workdir
