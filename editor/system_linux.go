package editor

import (
	"errors"

	"golang.org/x/sys/unix"
)

// exchange gives each of two files the other's name.
func exchange(temp, path string) error {
	if unix.Renameat2(unix.AT_FDCWD, temp, unix.AT_FDCWD, path, unix.RENAME_EXCHANGE) == nil {
		return nil
	}
	return exchangeByLink(temp, path)
}

// beingWritten reports whether some program is known to have a file open for writing:
// the kernel refuses a read lease on it then.
func beingWritten(path string) bool {
	file, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Close(file) }()
	var disk unix.Statfs_t
	if unix.Fstatfs(file, &disk) != nil {
		return false
	}
	switch uint32(disk.Type) { // network disks refuse leases for reasons of their own
	case unix.EXT4_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC,
		unix.OVERLAYFS_SUPER_MAGIC:
		_, err = unix.FcntlInt(uintptr(file), unix.F_SETLEASE, unix.F_RDLCK)
		_, _ = unix.FcntlInt(uintptr(file), unix.F_SETLEASE, unix.F_UNLCK)
	}
	return errors.Is(err, unix.EAGAIN)
}
