// The executable of the projects that these tests pack.
int main() { return 0; }
