// What the agent and the watcher agree on. Both come from one build, so nothing
// here has to stay compatible.
//
// The agent is preloaded through a link. Beside the link is the session's
// private folder, with the shared memory and a socket. A request is one JSON
// object on a fresh connection, with the field "ask", and so is the reply. The
// agent keeps no descriptor open, so a host may close any it likes.
//
//   inspect  {paths}              -> {objects}; see below
//   options  {isBlock}            -> {options, watcher}
//   host     {path, inode, code, cause} -> {kept}; watched if it has no cause
//   symbol   {path, address}      -> {name}
//   finding  {finding, thread, stream, colour, isBlock}
//                                 -> {status, failsPass, text}
//   account, suspicion, allClear  {finding, thread} -> {}; see FpNews
//   abandoned {thread}            -> {}; a longjmp is leaving its pass
//   reserve  {beyond}             -> {}; more of the shared memory's activities
//   tally    {tally}              -> {}; see FpTally
//
// For a sweep; see protocol/recording.h:
//   set      {set}                -> {socket, wantsSeeds}
//   parked   {}                   -> {}; from the copy that waits at `socket`
//   seed     {seed}               -> {}
//
// A `run` inside another sends it one more, at its end:
//   report   {report, stream}     -> {}
//
// An inspected object is null if it holds nothing of MLIR, false if it cannot
// be read, and otherwise
//   {soname, needed: [soname], relro, cause, symbols: [null | symbol]}
// with a symbol for each FpSymbol that it defines:
//   {address, exported, until, and for a hook what fpPlanPrologue adds}
// `until` is as in FpSpelling. `relro` is a file offset that the loader makes
// read-only after relocation. `cause` says why an object that holds the driver
// cannot be watched.
#ifndef FP_PROTOCOL_MESSAGES_H
#define FP_PROTOCOL_MESSAGES_H

#include "host/symbols.h"
#include "support/text.h"

#include <jansson.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/un.h>

#define FP_AGENT_LINK "mlir-fixpoint-agent.so"
#define FP_PRIVATE_FOLDER "s"
#define FP_SHARED_FILE "shared"
#define FP_ASAN_OPTION "verify_asan_link_order=0"

/// Why a host has no hooks although its process has the agent.
#define FP_UNNOTICED                                                           \
  "it was loaded without notice, as happens with dlmopen, in a program built " \
  "with -pg, and to a library linked without the usual start files; name it "  \
  "in LD_PRELOAD, or in Python import it before the block"

/// Why a host is given up although its hooks are set.
#define FP_UNHEARD                                                             \
  "its driver folds or tries patterns in a way that we do not hear, so loops " \
  "would be missed or blamed wrongly; build it without link-time "             \
  "optimization, use a newer mlir-fixpoint, or use the library instead"

/// How an activity names the host in `path`.
uint32_t fpHostNumber(const char *path);

/// A new string: the private folder beside the agent's `link`. Null if that is
/// no such link.
char *fpFolderOfLink(const char *link);

/// The same for one file until it is changed or replaced.
uint64_t fpFileIdentity(const struct stat *status);

/// Stays the same while the file is renamed or written to.
uint64_t fpInodeIdentity(const struct stat *status);

/// The same for two descriptors that lead to the same place; 0 if it is closed.
uint64_t fpStreamIdentity(int descriptor);

/// A new string: where `process` keeps the "ir" or the "pipeline" of an FpHit.
char *fpCapturePath(const char *folder, pid_t process, const char *part);

struct sockaddr_un fpSocketAddress(const char *folder);

/// Writes `message`, and `ending` after it.
bool fpSendJson(int socket, const json_t *message, const char *ending,
                size_t length);

/// Writes `message` and ends the stream.
bool fpSendMessage(int socket, const json_t *message);
/// Reads to the end of the stream. Null unless that was one JSON value.
json_t *fpReceiveMessage(int socket);

/// Sends `request`, which it takes, to the `run` that owns `folder`. Returns
/// the reply, or null if that `run` is gone.
json_t *fpAskAt(const char *folder, json_t *request);

/// Any bytes as a JSON value, and back. Null stays null.
json_t *fpBytesToJson(const char *bytes);
char *fpBytesFromJson(const json_t *json);

#endif
