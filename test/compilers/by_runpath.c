// Finds the test compiler only through its own RUNPATH.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  void *library = dlopen("librewriter.so", RTLD_NOW);
  void *symbol = library ? dlsym(library, "rewriterMain") : NULL;
  if (!symbol) {
    fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  int (*rewriterMain)(int, char **);
  memcpy(&rewriterMain, &symbol, sizeof symbol);
  return rewriterMain(argc, argv);
}
