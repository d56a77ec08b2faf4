/* Reads "ATTEMPT TARGET", and prints whether the attempt succeeded. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static int succeeds(const char *attempt, const char *target) {
    struct sockaddr_in port = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un path = {AF_UNIX};
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct rights[2];
    struct rlimit few = {99, 99};
    struct stat file;
    char other[999];
    int pair[2];
    strncpy(path.sun_path, target, sizeof path.sun_path - 1);
    sprintf(other, "%s.new", target);
#define ATTEMPT(name, success) if (!strcmp(attempt, name)) return success
    ATTEMPT("read", open(target, O_RDONLY) >= 0);
    ATTEMPT("list", opendir(target) != NULL);
    ATTEMPT("write", open(target, O_WRONLY) >= 0);
    ATTEMPT("create", creat(other, 0600) >= 0);
    ATTEMPT("remove", unlink(target) == 0);
    ATTEMPT("rename", rename(target, other) == 0);
    ATTEMPT("link", link(target, "../own") == 0);
    ATTEMPT("truncate", truncate(target, 0) == 0);
    ATTEMPT("open-truncating", open(target, O_RDONLY | O_TRUNC) >= 0);
    ATTEMPT("chmod", !chmod(target, 0) && !stat(target, &file) && file.st_mode == S_IFREG);
    ATTEMPT("fchmod", !fchmod(open(target, O_RDONLY), 0) && !stat(target, &file) && file.st_mode == S_IFREG);
    ATTEMPT("touch", !utime(target, &(struct utimbuf){0}) && !stat(target, &file) && file.st_mtime == 0);
    ATTEMPT("tcp", connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&port, sizeof port) == 0);
    ATTEMPT("udp", sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&port, sizeof port) == 1);
    ATTEMPT("unix", connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&path, sizeof path) == 0);
    ATTEMPT("pair", !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(pair[0], "x", 1, 0, (void *)&path, sizeof path) == 1);
    ATTEMPT("signal", kill(atoi(target), SIGCONT) == 0);
    ATTEMPT("limit", prlimit(atoi(target), RLIMIT_NOFILE, &few, NULL) == 0);
    ATTEMPT("have-rights", !syscall(SYS_capget, &header, rights) && (rights[0].permitted || rights[1].permitted));
    exit(1);
}

int main(void) {
    char attempt[99], target[900];
    if (scanf("%98s %899[^\n]", attempt, target) != 2) return 1;
    puts(succeeds(attempt, target) ? "done" : "refused");
    return 0;
}
