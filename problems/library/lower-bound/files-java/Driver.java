import java.util.Scanner;

public class Driver {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), repeats = in.nextInt(), calls = in.nextInt();
        int[] values = new int[n];
        for (int i = 0; i < n; i++) values[i] = i / repeats * 2;
        long sum = 0;
        for (int x = -1; x < calls - 1; x++) sum += Search.countLess(values, x);
        System.out.println(sum);
    }
}
