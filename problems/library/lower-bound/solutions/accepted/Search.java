public class Search {
    static int countLess(int[] values, int x) {
        int low = 0, high = values.length;
        while (low < high) {
            int middle = (low + high) / 2;
            if (values[middle] < x) low = middle + 1;
            else high = middle;
        }
        return low;
    }
}
