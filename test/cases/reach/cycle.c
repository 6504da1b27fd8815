// PTX cannot express initialisers that point to each other.
struct node { struct node *next; };
extern struct node second;
struct node first = {&second}; // expected-error@* {{leads back to its own address}}
struct node second = {&first};
