import java.util.Scanner;

public class Matrix {
    static final long MODULUS = 1_000_000_007;

    static long[][] multiply(long[][] a, long[][] b) {
        long[][] product = new long[2][2];
        for (int i = 0; i < 2; i++) {
            for (int j = 0; j < 2; j++) product[i][j] = (a[i][0] * b[0][j] + a[i][1] * b[1][j]) % MODULUS;
        }
        return product;
    }

    public static void main(String[] args) {
        long n = new Scanner(System.in).nextLong();
        // Two columns further, from and to an edge that is flat or has one square missing in a corner.
        long[][] step = {{3, 2}, {1, 1}};
        long[][] ways = {{1, 0}, {0, 1}};
        for (long k = n / 2; k > 0; k /= 2) {
            if (k % 2 == 1) ways = multiply(ways, step);
            step = multiply(step, step);
        }
        System.out.println(n % 2 == 1 ? 0 : ways[0][0]);
    }
}
