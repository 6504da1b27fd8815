__global__ void k(int *p, char *name) {
  printf("100%\n");   // expected-warning {{'%\n' is not a conversion; a percent sign is written '%%'}}
  printf("%d %", *p); // expected-warning {{'%' is not a conversion}}
  printf("%s", p);    // expected-warning {{'%s' reads a string, and this is 'int *'}}
  printf("%lu", threadIdx.x); // expected-warning {{this is 'unsigned int'; use '%u'}}
  printf("100%% %s %p %p", name, name, p);
}
