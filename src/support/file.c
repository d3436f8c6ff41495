#include "support/file.h"

#include "support/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(FpText *error, const char *verb, const char *path) {
  fpTextFormat(error, "cannot %s '%s': %s", verb, path, strerror(errno));
  return false;
}

bool fpFileRead(const char *path, size_t limit, FpText *out, FpText *error) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return fail(error, "read", path);
  struct stat status;
  bool tooLarge = fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
                  (size_t)status.st_size > limit;
  size_t start = out->length;
  ssize_t got = 0;
  char chunk[1 << 14];
  while (!tooLarge && (got = read(file, chunk, sizeof chunk)) != 0) {
    if (got > 0)
      fpTextAddBytes(out, chunk, (size_t)got);
    else if (errno != EINTR)
      break;
    tooLarge = out->length - start > limit;
  }
  if (tooLarge)
    fpTextFormat(error, "'%s' is larger than the limit of %zu bytes", path,
                 limit);
  else if (got < 0)
    fail(error, "read", path);
  close(file);
  return !tooLarge && got >= 0;
}

bool fpWriteAll(int descriptor, const char *bytes, size_t length) {
  while (length) {
    ssize_t written = write(descriptor, bytes, length);
    if (written >= 0) {
      bytes += written;
      length -= (size_t)written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

/// Writes and closes. errno keeps the first failure.
static bool writeAndClose(int file, const char *bytes, size_t length) {
  if (fpWriteAll(file, bytes, length))
    return close(file) == 0;
  int cause = errno;
  close(file);
  errno = cause;
  return false;
}

/// Whether `path` stands for a stream, which renaming would destroy.
static bool isStream(const char *path) {
  struct stat status;
  return fpStartsWith(path, "/dev/std") || fpStartsWith(path, "/dev/fd/") ||
         (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static char *followLinks(const char *path) {
  char *target = realpath(path, NULL);
  char *copy = fpCopy(target ? target : path);
  free(target);
  return copy;
}

static bool replace(const char *target, const char *bytes, size_t length) {
  struct stat old;
  bool exists = stat(target, &old) == 0;
  if (exists && access(target, W_OK) != 0)
    return false;
  char *draft = fpFormat("%s.%d.tmp", target, fpThreadId());
  unlink(draft);
  int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file >= 0 && exists)
    fchmod(file, old.st_mode);
  bool done = file >= 0 && writeAndClose(file, bytes, length) &&
              rename(draft, target) == 0;
  int cause = errno;
  if (!done)
    unlink(draft);
  fpFree(draft);
  errno = cause;
  return done;
}

bool fpFileWrite(const char *path, const char *bytes, size_t length,
                 FpText *error) {
  if (isStream(path)) {
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return (file >= 0 && writeAndClose(file, bytes, length)) ||
           fail(error, "write", path);
  }
  char *target = followLinks(path);
  bool done = replace(target, bytes, length) || fail(error, "write", path);
  fpFree(target);
  return done;
}

bool fpFileCheckWritable(const char *path, FpText *error) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (!exists && (errno != ENOENT || !*path))
    return fail(error, "write", path);
  if (exists ? S_ISDIR(status.st_mode) : fpEndsWith(path, "/")) {
    errno = EISDIR;
    return fail(error, "write", path);
  }
  if (exists && access(path, W_OK) != 0)
    return fail(error, "write", path);
  if (isStream(path))
    return true;
  char *target = followLinks(path);
  bool writable =
      access(dirname(target), W_OK | X_OK) == 0 || fail(error, "write", path);
  fpFree(target);
  return writable;
}

const char *fpBaseName(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool fpIsSameFile(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 &&
         S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool fpIsAbsent(const char *path) {
  struct stat status;
  return lstat(path, &status) != 0;
}

bool fpFolderCreate(const char *path, FpText *error) {
  char *copy = fpCopy(path);
  for (char *slash = strchr(copy, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(copy, 0777);
    *slash = '/';
  }
  fpFree(copy);
  struct stat status;
  if (mkdir(path, 0777) == 0 ||
      (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)))
    return true;
  return fail(error, "create the folder", path);
}

char *fpFolderCreateTemporary(FpText *error) {
  // With the folder and a file name added, this fits sockaddr_un's 108 bytes.
  const size_t longestParent = 70;
  const char *parents[] = {getenv("TMPDIR"), "/tmp"};
  for (size_t i = 0; i < FP_LENGTH(parents); ++i) {
    const char *parent = parents[i];
    if (!parent || *parent != '/' || strlen(parent) > longestParent ||
        strpbrk(parent, " :$"))
      continue;
    char *path = fpFormat("%s/mlir-fixpoint-XXXXXX", parent);
    if (mkdtemp(path))
      return path;
    fpFree(path);
  }
  fail(error, "create a folder in", "/tmp");
  return NULL;
}

static int removeEntry(const char *path, const struct stat *status, int type,
                       struct FTW *position) {
  (void)status, (void)type, (void)position;
  remove(path);
  return 0;
}

void fpFolderRemove(const char *path) {
  const int openFolders = 16;
  nftw(path, removeEntry, openFolders, FTW_DEPTH | FTW_PHYS);
}

void fpSplitList(const char *text, FpStrings *lines) {
  text = fpSkipByteOrderMark(text);
  while (*text) {
    size_t whole = strcspn(text, "\r\n");
    const char *start = text, *end = text + whole;
    while (start < end && isspace((unsigned char)*start))
      ++start;
    while (start < end && isspace((unsigned char)end[-1]))
      --end;
    if (start < end && *start != '#')
      FP_PUSH(*lines, fpCopyBytes(start, (size_t)(end - start)));
    text += whole + (text[whole] != '\0');
  }
}

int fpFileLock(const char *path) {
  // The folder, since a write replaces the file.
  char *real = realpath(path, NULL);
  const char *file = real ? real : path;
  char *folder = fpFormat("%.*s.", (int)(fpBaseName(file) - file), file);
  int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0)
    TEMP_FAILURE_RETRY(flock(lock, LOCK_EX));
  fpFree(folder);
  free(real);
  return lock;
}
