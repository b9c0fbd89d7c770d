// Hello World, decoded
//
// Each work-item moves one letter three places back. The table shows these
// bytes as text; choose Decimal or Hex above it to see their codes.

kernel void main(global const uchar* coded, global uchar* plain)
{
    size_t i = get_global_id(0);
    plain[i] = coded[i] - 3;
}
