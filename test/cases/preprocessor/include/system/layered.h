#warning a system header shows no warnings
lower_layer
