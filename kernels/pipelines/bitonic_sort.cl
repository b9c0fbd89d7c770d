// Bitonic sort
//
// Each launch orders pairs that lie "stride" apart, upwards or downwards by
// turns in runs of "span". Two nested loops in the setup choose both numbers.

kernel void order_pairs(global int* keys, uint span, uint stride)
{
    size_t i = get_global_id(0), partner = i ^ stride;
    if (partner < i)
        return;

    int mine = keys[i], theirs = keys[partner];
    bool upwards = (i & span) == 0;
    keys[i] = upwards ? min(mine, theirs) : max(mine, theirs);
    keys[partner] = upwards ? max(mine, theirs) : min(mine, theirs);
}
