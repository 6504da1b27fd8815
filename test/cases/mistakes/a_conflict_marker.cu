__global__ void k(int *p) {
 <<<<<<< HEAD
// expected-error@-1 {{this marks a conflict of version control}}
  *p = 1;
 =======
  *p = 2;
 >>>>>>> theirs
}
