#ifndef FROM_BESIDE
#error the include path must not supply a toolkit header
#endif
the_users_own
