// usage: print-neighbours FILE LIMIT
// Prints the neighbours of a file in generic form, for --split-input-file.
#include "generate/neighbours.h"
#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  FpText ir = {0}, error = {0};
  FpNeighbours neighbours = {0};
  bool ok = argc == 3 && fpFileRead(argv[1], FP_LARGEST_FILE, &ir, &error) &&
            fpNeighboursWrite(fpTextGet(&ir), strtoul(argv[2], NULL, 10),
                              &neighbours, &error);
  FP_EACH (neighbour, neighbours)
    printf("// %s\n%s// -----\n", neighbour->change, neighbour->text);
  fputs(fpTextGet(&error), stderr);
  fpNeighboursRelease(&neighbours);
  fpTextRelease(&error);
  fpTextRelease(&ir);
  return !ok;
}
