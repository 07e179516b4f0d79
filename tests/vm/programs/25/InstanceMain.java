int calls = 1;

void main() {
    IO.println(getClass().getName() + " " + calls + " " + new Throwable().getStackTrace().length);
}
