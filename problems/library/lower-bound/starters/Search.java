public class Search {
    static int countLess(int[] values, int x) {
        return 0;
    }
}
