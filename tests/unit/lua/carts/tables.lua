#include ../show.lua
t={10,20,30,x=1,[0]=5,[2.5]=7,[true]=8}
show(#t,t[0],t[2.5],t[true],t.x,t[4],t[-1]) --> 3 5 7 8 1 [nil] [nil]
t={} t[3]=3 t[2]=2 show(#t) t[1]=1 show(#t) t[3]=nil show(#t)
--> 0
--> 3
--> 2
t={1,2,3}
show(add(t,9,1),del(t,2),deli(t),deli(t,7),count(t),unpack(t)) --> 9 2 3 [nil] 2 9 1
show(count({1,2,1},1),add(nil,1),#{1,nil,3}) --> 2 [nil] 3
t={1,2,3,4} s=""
for v in all(t) do s..=v if(v%2==0)del(t,v)
end show(s,#t) --> 1234 2
foreach(t,show)
--> 1
--> 3
t={1,2,3,a=4,b=5} n=0
for k,v in pairs(t) do n+=v t[k]=nil end show(n,next(t)) --> 15 [nil]
s="" for i,v in ipairs{5,6,nil,8} do s..=i..v end show(s) --> 1526
for v in all(nil) do show"never" end for i in ipairs(nil) do show"never" end
s="" for c in all"abc" do s=c..s end show(s) --> cba
show(pack(1,nil).n,unpack({1,2,3},2,4)) --> 2 2 3 [nil]
s="" for v in all{1,false,"x"} do s..=#{v,nil}..#{nil,v}..#{[3]=v,v,v}..#{v,v,k=v} end
show(s) --> 123212321232

-- Keys that are objects survive collections, which move them.
keys,t={},{}
for i=1,200 do keys[i]={} t[keys[i]]=i t["k"..i]=i end
for i=1,20000 do local garbage={i,"g"..i} end
n=0 for i=1,200 do if(t[keys[i]]==i and t["k"..i]==i)n+=1
end show(n,stat(0)<200) --> 200 true
t={} for i=-300,300 do t[i*.5]=i end n=0 for k in pairs(t) do n+=1 end show(n,#t) --> 601 150
