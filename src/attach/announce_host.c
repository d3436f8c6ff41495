#include "attach/announce_host.h"

#include "attach/agent.h"

void fpHostAnnounce(FpHost *host) {
  if (!fpAgentAnnounce(host->path, host->inode, host->codeStart, host->refusal))
    host->fileIsLost = true;
}

static void refuse(FpHost *host, const char *cause) {
  fpAgentLock();
  if (atomic_exchange(&host->state, FpHostRefused) != FpHostRefused) {
    host->refusal = fpCopy(cause);
    fpHostAnnounce(host);
  }
  fpAgentUnlock();
}

FpHost *fpHostCreate(const char *path, uintptr_t base, uintptr_t codeStart,
                     FpImage image) {
  FpHost *host = FP_NEW(FpHost);
  host->path = fpCopy(path);
  host->base = base;
  host->codeStart = codeStart;
  host->image = image;
  struct stat status;
  host->inode = stat(path, &status) == 0 ? fpInodeIdentity(&status) : 0;
  host->number = fpHostNumber(path);
  host->refuse = refuse;
  host->getters = fpHostGetters;
  return host;
}
