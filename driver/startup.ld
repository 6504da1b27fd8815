/* Takes LLVM's static constructors from the loader, so that the command can run them on a second thread. */
SECTIONS {
  llvm_constructors : { KEEP(*libLLVM*.a:*(.init_array)) KEEP(*(llvm_constructors)) }
} INSERT AFTER .data;
