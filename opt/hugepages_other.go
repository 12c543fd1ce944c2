//go:build !linux

package opt

func preferHugePages(int) {}
