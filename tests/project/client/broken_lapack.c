/* Stands for an old host program that carries its own, incompatible LU factorisation. */
#include <stdio.h>
#include <stdlib.h>

void dgetrf_(void) {
  puts("the host's own LU was called");
  exit(0);
}

void sgetrf_(void) { dgetrf_(); }
