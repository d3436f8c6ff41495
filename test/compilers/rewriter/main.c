int rewriterMain(int argc, char **argv);

int main(int argc, char **argv) { return rewriterMain(argc, argv); }
