/*
 * Stands in for libc and rio_mport_cdev, as far as windows and transfers go. It decodes every
 * request through the kernel's own header, and refuses what the kernel's driver refuses. Its one
 * adapter has the ID 5, and is looped back to itself.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/rio_mport_cdev.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { OWN_ID = 5, WINDOWS = 8, FILES = 4096, LARGEST_PAGE = 65536 };

/* What tests set and watch. */
atomic_int flags = 1; /* RIO_MPORT_DMA */
atomic_int transfer_mode = RIO_TRANSFER_MODE_TRANSFER;
atomic_int gone, map_errno, mmap_errno, transfer_errno;
atomic_int stall, stalled; /* a transfer waits while stall is set */
atomic_int open_files, mappings, open_windows;

/* A window lasts while the file that made it is open or its memory is mapped. */
static struct window {
	uint64_t size;
	int file;
	void *memory;
	int mapped;
} windows[WINDOWS];

static atomic_int last_file;
static atomic_char is_open[FILES];

static int fail(int error)
{
	errno = error;
	return -1;
}

/* Both lie above 4 GiB, and differ, so that neither a cut nor a mix-up goes unnoticed. */
static uint64_t handle_of(const struct window *w)
{
	return 0x100000000ULL + (uint64_t)(w - windows) * 0x1000000;
}

static uint64_t address_of(const struct window *w)
{
	return handle_of(w) + 0x200000000ULL;
}

#define EACH_WINDOW(w) for (struct window *w = windows; w < windows + WINDOWS; w++)

static void release_if_unused(struct window *w)
{
	if (w->file || w->mapped)
		return;
	syscall(SYS_munmap, w->memory, (size_t)w->size);
	*w = (struct window){ 0 };
	open_windows--;
}

static int map_inbound(int file, struct rio_mmap *map)
{
	if (map_errno)
		return fail(map_errno);
	if (map->rio_addr != RIO_MAP_ANY_ADDR || !map->length || (map->length & (map->length - 1)))
		return fail(EINVAL);
	EACH_WINDOW(w) {
		if (w->size)
			continue;
		w->size = map->length;
		w->file = file;
		w->memory = mmap(NULL, w->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
		map->handle = handle_of(w);
		map->rio_addr = address_of(w);
		open_windows++;
		return 0;
	}
	return fail(EBUSY);
}

static int transfer(const struct rio_transaction *all)
{
	const struct rio_transfer_io *io = (void *)(uintptr_t)all->block;

	if (all->count != 1)
		return fail(EINVAL);
	if (!(all->transfer_mode & transfer_mode))
		return fail(ENODEV);
	/* The kernel has other kinds, but none of them tells on returning that the data arrived. */
	if (all->sync != RIO_TRANSFER_SYNC || all->dir != RIO_TRANSFER_DIR_WRITE ||
	    io->method != RIO_EXCHANGE_NWRITE_R || !io->length || !io->loc_addr)
		return fail(EINVAL);
	for (stalled = 1; stall;)
		usleep(1000);
	stalled = 0;
	if (transfer_errno)
		return fail(transfer_errno);
	EACH_WINDOW(w) {
		uint64_t offset = io->rio_addr - address_of(w);

		if (io->rioid == OWN_ID && offset < w->size && io->length <= w->size - offset) {
			memcpy((char *)w->memory + offset, (void *)(uintptr_t)io->loc_addr, io->length);
			errno = 0; /* usleep may have left one */
			return 0;
		}
	}
	return fail(ETIMEDOUT);
}

/* Just enough of an adapter for the driver to find its LP-serial block. */
static int read_local(const struct rio_mport_maint_io *io)
{
	*(uint32_t *)(uintptr_t)io->buffer = io->offset == 0x0C ? 0x100 : io->offset == 0x100 ? 2 : 0;
	return 0;
}

int open(const char *path, int mode, ...)
{
	if (gone)
		return fail(ENOENT);
	int file = ++last_file;

	if (file >= FILES)
		return fail(EMFILE);
	is_open[file] = 1;
	open_files++;
	return file;
}

int close(int file)
{
	is_open[file] = 0;
	open_files--;
	EACH_WINDOW(w) {
		if (w->file == file) {
			w->file = 0;
			release_if_unused(w);
		}
	}
	return 0;
}

int poll(void *files, unsigned long count, int millis)
{
	usleep(5000);
	return 0;
}

int ioctl(int file, unsigned long request, ...)
{
	va_list rest;

	va_start(rest, request);
	void *argument = va_arg(rest, void *);
	va_end(rest);
	if (!is_open[file])
		return fail(EBADF);
	if (gone)
		return fail(ENODEV);
	switch (request) {
	case RIO_MPORT_GET_PROPERTIES:
		*(struct rio_mport_properties *)argument =
			(struct rio_mport_properties){ .flags = flags, .transfer_mode = transfer_mode };
		return 0;
	case RIO_MPORT_MAINT_READ_LOCAL:
		return read_local(argument);
	case RIO_MAP_INBOUND:
		return map_inbound(file, argument);
	case RIO_TRANSFER:
		return transfer(argument);
	case RIO_SET_EVENT_MASK:
	case RIO_ENABLE_DOORBELL_RANGE:
	case RIO_DISABLE_DOORBELL_RANGE:
	case RIO_ENABLE_PORTWRITE_RANGE:
	case RIO_DISABLE_PORTWRITE_RANGE:
		return 0;
	default:
		return fail(EINVAL);
	}
}

static void *no_mapping(int error)
{
	errno = error;
	return MAP_FAILED;
}

void *mmap64(void *at, size_t length, int protection, int kind, int file, off64_t offset)
{
	if (kind & MAP_ANONYMOUS) {
		mappings++;
		return mmap(at, length, protection, kind, -1, 0);
	}
	if (!is_open[file])
		return no_mapping(EBADF);
	if (mmap_errno)
		return no_mapping(mmap_errno);
	EACH_WINDOW(w) {
		if (!w->size || handle_of(w) != (uint64_t)offset)
			continue;
		size_t pages = (length + LARGEST_PAGE - 1) / LARGEST_PAGE;

		if (pages * LARGEST_PAGE > w->size || !(kind & MAP_SHARED))
			return no_mapping(EINVAL);
		w->mapped = 1;
		mappings++;
		return w->memory;
	}
	return no_mapping(ENOMEM);
}

int munmap(void *at, size_t length)
{
	mappings--;
	EACH_WINDOW(w) {
		if (w->memory == at) {
			w->mapped = length < w->size;
			release_if_unused(w);
			return 0;
		}
	}
	return syscall(SYS_munmap, at, length);
}
