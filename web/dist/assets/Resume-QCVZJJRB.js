import{a as o}from"./chunk-HTUIKKP6.js";import"./chunk-SZKG6Z6Q.js";import"./chunk-G5QWSPMT.js";export{o as Resume};
