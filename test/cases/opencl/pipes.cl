// RUN: -fsyntax-only -cl-std=CL2.0
kernel void reads(read_only pipe int in) {}   // expected-error {{pipes are not supported}}
kernel void writes(write_only pipe int out) {} // expected-error {{pipes are not supported}}
kernel void plain(pipe int in) {}             // expected-error {{pipes are not supported}}
